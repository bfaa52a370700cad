/** The threads of a run: readers, a sorting cache for each server, and writers. */
@NullMarked
package lxld.pipeline;

import org.jspecify.annotations.NullMarked;
