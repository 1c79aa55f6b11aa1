/**
 * Keeps the JIT compiler from inlining methods that run once for a batch or a plan.
 *
 * <p>Such a call costs nothing worth saving. But HotSpot inlines whatever is called often, and so compiles each loop again
 * inside each of its callers, and inside theirs. On two cores that takes one of them for the first half minute, while the
 * loops that matter wait their turn. Java has no public way to forbid inlining, so the build lengthens these methods with
 * unreachable code until they are too long for it. What they do is unchanged.
 */
@NullMarked
package dev.vaterite.inlining;

import org.jspecify.annotations.NullMarked;
