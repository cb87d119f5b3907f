/** Masking of personal data and credentials, and the access log. */
@NullMarked
package dev.plumbline.privacy;

import org.jspecify.annotations.NullMarked;
