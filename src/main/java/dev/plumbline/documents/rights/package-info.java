/** The sources' own rights: their rules, their groups' members, and the rules that a caller passes. */
@NullMarked
package dev.plumbline.documents.rights;

import org.jspecify.annotations.NullMarked;
