"""The generated pages in `reports/`. `make reports` writes them."""
