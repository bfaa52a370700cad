/** The lxld command: its output and its exit status. */
@NullMarked
package lxld.cli;

import org.jspecify.annotations.NullMarked;
