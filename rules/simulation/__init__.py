"""Playing many battles, their totals, and what-ifs."""
