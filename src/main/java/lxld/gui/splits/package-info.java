/** The distribution of a cfg's key, and split points that can be dragged along it. */
@NullMarked
package lxld.gui.splits;

import org.jspecify.annotations.NullMarked;
