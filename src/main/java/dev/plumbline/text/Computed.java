package dev.plumbline.text;

/**
 * A query that was run on a table.
 *
 * @param rows how many of the table's rows it used
 * @param unreadCells in those rows and the query's columns, the cells that are not of their column's type, and so counted as empty
 */
public record Computed(String source, String sql, int rows, int unreadCells) {}
