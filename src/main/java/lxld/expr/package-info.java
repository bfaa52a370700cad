/** Checks expressions and compiles them into programs that compute a row's fields. */
@NullMarked
package lxld.expr;

import org.jspecify.annotations.NullMarked;
