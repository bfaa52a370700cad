/** The start page and its samples. */
@NullMarked
package lxld.gui.start;

import org.jspecify.annotations.NullMarked;
