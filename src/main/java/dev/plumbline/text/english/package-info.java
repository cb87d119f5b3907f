/** Every pattern and word list that holds for English alone. */
@NullMarked
package dev.plumbline.text.english;

import org.jspecify.annotations.NullMarked;
