-- Nothing is left to the sniffer, which may skip rows that it finds odd.
SELECT coalesce(COLUMNS(*), '')
FROM read_csv(
    $path, auto_detect = false, header = false, columns = $columns, delim = $delimiter,
    quote = $quote, escape = $quote, new_line = '\n', null_padding = true, parallel = false,
    max_line_size = 64000000, buffer_size = 64000000
)
