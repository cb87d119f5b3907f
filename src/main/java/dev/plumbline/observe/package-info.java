/** Takes in other bots' answers. */
@NullMarked
package dev.plumbline.observe;

import org.jspecify.annotations.NullMarked;
