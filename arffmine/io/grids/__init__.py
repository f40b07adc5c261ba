"""Any source as rows of cells: CSV, workbooks, frames and lists."""
