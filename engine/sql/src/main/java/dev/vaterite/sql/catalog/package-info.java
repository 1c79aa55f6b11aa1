/** What the names in FROM stand for: the folder's tables, paths, and views. */
@NullMarked
package dev.vaterite.sql.catalog;

import org.jspecify.annotations.NullMarked;
