/** What the wording of an English question shows of what it asks for. */
@NullMarked
package dev.plumbline.text.english.questions;

import org.jspecify.annotations.NullMarked;
