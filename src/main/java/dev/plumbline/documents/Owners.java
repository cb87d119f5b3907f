package dev.plumbline.documents;

import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.sources.Ownership;
import org.springframework.stereotype.Component;

/** Says whose a document is. Owning a folder opens nothing in it: a document that its owner may not read is the administrators'. */
@Component
public class Owners {
    private final Ownership ownership;
    private final Catalog catalog;

    Owners(Ownership ownership, Catalog catalog) {
        this.ownership = ownership;
        this.catalog = catalog;
    }

    public boolean owns(Principal who, Catalog.Entry document) {
        return ownership.covers(who, document.path())
                && who.scope().admits(new Visibility(document.tags(), document.groups(), document.rule()));
    }

    /** Also true for a path of theirs that has no document. */
    public boolean owns(Principal who, String path) {
        return who.may(Access.ADMIN)
                || (ownership.covers(who, path)
                        && catalog.find(path)
                                .map(document -> owns(who, document))
                                .orElse(true));
    }

    public void require(Principal who, String path) {
        if (!owns(who, path)) {
            throw new Problem(
                    Problem.Kind.FORBIDDEN,
                    "\"" + path + "\" is not among the documents that you own. Ask its owner or an administrator.");
        }
    }
}
