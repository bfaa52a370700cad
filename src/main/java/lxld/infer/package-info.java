/** Writes cfg text for a CSV file or a table, for the user to read and adjust. */
@NullMarked
package lxld.infer;

import org.jspecify.annotations.NullMarked;
