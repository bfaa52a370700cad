/** Types, rows and batches, and how their values are parsed, printed, converted and ordered. */
@NullMarked
package lxld.data;

import org.jspecify.annotations.NullMarked;
