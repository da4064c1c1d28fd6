-- name: set_threads
SET threads = $threads;

-- name: prepare
SET enable_progress_bar = false;
-- Otherwise a missing table could be taken from a Python variable of the same name.
SET python_enable_replacements = false;
SELECT current_setting('threads'), current_setting('temp_directory');

-- name: set_spill_folder
SET temp_directory = $folder;
