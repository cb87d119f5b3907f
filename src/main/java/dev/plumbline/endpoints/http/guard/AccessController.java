package dev.plumbline.endpoints.http.guard;

import dev.plumbline.access.OidcSettings;
import dev.plumbline.access.Person;
import dev.plumbline.access.Scope;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.documents.Catalog;
import dev.plumbline.documents.rights.Rights;
import dev.plumbline.endpoints.http.AuditController;
import dev.plumbline.endpoints.http.BodyFilter;
import dev.plumbline.endpoints.http.Parameters;
import dev.plumbline.privacy.AccessLog;
import dev.plumbline.tabular.Spreadsheet;
import dev.plumbline.text.Tags;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** For administrators: why someone can or cannot read a document, and the access log. */
@RestController
class AccessController {
    private final Catalog catalog;
    private final Rights rights;
    private final OidcSettings oidc;
    private final AccessLog log;

    AccessController(Catalog catalog, Rights rights, OidcSettings oidc, AccessLog log) {
        this.catalog = catalog;
        this.rights = rights;
        this.oidc = oidc;
        this.log = log;
    }

    /** The person is described as their token would. */
    @PostMapping("/api/v1/access")
    Map<String, Object> explain(HttpServletRequest request) throws IOException {
        Fields body = BodyFilter.json(request, 64 << 10).only("path", "email", "oid", "groups", "guest");
        Catalog.Entry document = catalog.get(body.requiredText("path"));
        Scope scope = new Person(
                        "",
                        "",
                        Tags.normalize(body.texts("groups")),
                        !Boolean.TRUE.equals(body.flag("guest")),
                        StringUtils.stripToNull(body.text("oid")),
                        StringUtils.stripToNull(body.text("email")))
                .principal(oidc)
                .scope();
        List<Rights.Level> levels = scope.isEverything()
                ? List.of(new Rights.Level("role", true, "They are an administrator.", List.of(), List.of()))
                : rights.explain(
                        document.path(), new Visibility(document.tags(), document.groups(), document.rule()), scope);
        return Json.object(
                "path", document.path(), "readable", levels.stream().allMatch(Rights.Level::passed), "levels", levels);
    }

    @GetMapping("/api/v1/access-log")
    Map<String, Object> entries(HttpServletRequest request, @RequestParam(defaultValue = "100") String limit) {
        int most = Parameters.number("limit", limit, 1000);
        List<AccessLog.Entry> page = log.page(filter(request), request.getParameter("before"), most);
        return Json.object(
                "entries",
                page,
                "next",
                page.size() < most ? null : page.get(most - 1).cursor());
    }

    @GetMapping("/api/v1/access-log.csv")
    void csv(HttpServletRequest request, HttpServletResponse response) throws IOException {
        AuditController.download(
                Stream.concat(
                        Stream.of("\uFEFFtime,kind,caller,via,address,subject,detail"),
                        log.all(filter(request))
                                .map(each -> Spreadsheet.row(
                                        each.time(),
                                        each.kind(),
                                        each.caller(),
                                        each.via(),
                                        each.address(),
                                        each.subject(),
                                        each.detail()))),
                "text/csv",
                response);
    }

    private static AccessLog.Filter filter(HttpServletRequest request) {
        return new AccessLog.Filter(
                Parameters.given(request, "kind"),
                Parameters.given(request, "caller"),
                Parameters.time(request, "from"),
                Parameters.time(request, "to"));
    }
}
