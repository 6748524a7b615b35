"""Feature blocks, one a file: each turns an Analysis into a matrix with a row a text."""
