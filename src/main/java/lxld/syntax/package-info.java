/** The cfg language as text: tokens, the syntax tree, and diagnostics that point into the text. */
@NullMarked
package lxld.syntax;

import org.jspecify.annotations.NullMarked;
