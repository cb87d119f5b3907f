/** The sources that have drives with change feeds: SharePoint and Google Drive. */
@NullMarked
package dev.plumbline.documents.connectors.drives;

import org.jspecify.annotations.NullMarked;
