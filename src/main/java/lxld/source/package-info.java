/** Where rows come from. */
@NullMarked
package lxld.source;

import org.jspecify.annotations.NullMarked;
