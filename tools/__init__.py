"""Programs: the command line, the art script and the benchmark."""
