"""`serve`: the workbench."""

import signal
import threading
from typing import Annotated

from typer import Option

from wsddb.commands.shared import COMMANDS, DbOption
from wsddb.errors import import_extra


def serve(
    db: DbOption = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    threads: Annotated[int | None, Option(min=1, help="Cores to use; else all.")] = None,
    memory_limit: Annotated[str | None, Option(help="For DuckDB, such as 2GB.")] = None,
) -> None:
    """Open the workbench: the whole job, in a browser."""
    for module in "flask", "waitress":
        import_extra(module, "web")
    import webbrowser

    from wsddb.commands.render import say
    from wsddb.store.opening import database_path
    from wsddb.web import server

    def announce(address: str) -> None:
        print(address, flush=True)
        say(f"The workbench for {path} is at that address, for you alone. Ctrl-C stops it.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    path = database_path(db)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up
    server.serve(path, port, announce, threads=threads, memory_limit=memory_limit)


COMMANDS["serve"] = serve
