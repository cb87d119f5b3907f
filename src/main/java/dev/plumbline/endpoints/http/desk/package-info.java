/** The owners' calls: the inbox, verified answers, what is outdated, and findings. */
@NullMarked
package dev.plumbline.endpoints.http.desk;

import org.jspecify.annotations.NullMarked;
