/** The live preview of a cfg's rows. */
@NullMarked
package lxld.gui.preview;

import org.jspecify.annotations.NullMarked;
