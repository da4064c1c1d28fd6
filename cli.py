"""Run the command line from a checkout: `python cli.py --help`."""

from wsddb.commands.process import program

if __name__ == "__main__":
    program()
