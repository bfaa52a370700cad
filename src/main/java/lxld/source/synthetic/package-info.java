/** Rows computed from a cfg's expressions. */
@NullMarked
package lxld.source.synthetic;

import org.jspecify.annotations.NullMarked;
