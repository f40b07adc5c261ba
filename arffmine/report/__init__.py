"""Results as text, tables, pages and charts."""
