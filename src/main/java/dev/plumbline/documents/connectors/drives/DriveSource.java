package dev.plumbline.documents.connectors.drives;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.access.Identities;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.documents.connectors.api.BearerApi;
import dev.plumbline.documents.connectors.api.GoogleTokens;
import dev.plumbline.documents.connectors.drives.FeedConnector.Drive;
import dev.plumbline.documents.connectors.run.SourceHttp;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.connectors.tree.Entry;
import dev.plumbline.documents.connectors.tree.FileTree;
import dev.plumbline.documents.rights.Grant;
import dev.plumbline.documents.sources.PageFetcher;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Google's shared drives. Docs, Sheets and Slides are fetched as Office files. */
public final class DriveSource implements FeedConnector.Service {
    private static final String FILE =
            "id,name,mimeType,parents,trashed,md5Checksum,modifiedTime,size,webViewLink,hasAugmentedPermissions,inheritedPermissionsDisabled";
    private static final String ALL_DRIVES = "supportsAllDrives=true";
    private static final String GOOGLES = "application/vnd.google-apps.";
    private static final String OFFICE = "application/vnd.openxmlformats-officedocument.";

    private record Export(String extension, String type) {}

    private static final Map<String, Export> EXPORTS = Map.of(
            GOOGLES + "document", new Export(".docx", OFFICE + "wordprocessingml.document"),
            GOOGLES + "spreadsheet", new Export(".xlsx", OFFICE + "spreadsheetml.sheet"),
            GOOGLES + "presentation", new Export(".pptx", OFFICE + "presentationml.presentation"));

    private final SyncRun run;
    private final BearerApi api;
    private final BearerApi directory;

    /** Where the files' own links to their exports lead. */
    private final BearerApi exports;

    public DriveSource(SyncRun run, PageFetcher fetcher, OutsideHttp http) {
        GoogleTokens tokens = new GoogleTokens(run.source(), http);
        UnaryOperator<String> host = own -> run.source().endpoint().isEmpty()
                ? own
                : SourceHttp.origin(run.source().endpoint());
        this.run = run;
        this.api = new BearerApi(
                fetcher,
                host.apply("https://www.googleapis.com") + "/drive/v3",
                () -> tokens.forScope("drive.readonly"),
                run::pause);
        this.exports = api.at(host.apply("https://docs.google.com"));
        this.directory = new BearerApi(
                fetcher,
                host.apply("https://admin.googleapis.com") + "/admin/directory/v1",
                () -> tokens.forScope("admin.directory.group.member.readonly"),
                run::pause);
    }

    @Override
    public List<Drive> drives() {
        String named =
                run.source().url().strip().replaceFirst("/?(?:\\?.*)?$", "").replaceFirst(".*/", "");
        List<Drive> drives = pages(api, "/drives?pageSize=100")
                .flatMap(page -> api.list(page, "drives"))
                .map(drive ->
                        new Drive(drive.path("id").asText(), drive.path("name").asText()))
                .filter(drive -> named.equals("shared-drives") || named.equals(drive.id()))
                .toList();
        if (drives.isEmpty()) {
            throw SyncRun.problem(
                    "No such shared drive can be seen. Make the service account, or the source's .user, a member, and give the address of the drive itself and not of a folder in it.");
        }
        return drives;
    }

    /** The drive's members are its root's readers, and are read at every sync. */
    @Override
    public String follow(Drive drive, String cursor, FileTree tree) {
        tree.put(Entry.root(drive.id()), false);
        try {
            if (!cursor.isEmpty()) {
                return readChanges(drive, cursor, tree);
            }
        } catch (BearerApi.Refused refused) {
            if (!refused.is(400, 404, 410)) {
                throw refused;
            }
        }
        String start = startOf(drive);
        return tree.replaceBy(() -> {
            tree.put(Entry.root(drive.id()), false);
            listFiles(drive, "", file -> entryOf(file).ifPresent(entry -> tree.put(entry, false)));
            return start;
        });
    }

    private String startOf(Drive drive) {
        return api.get("/changes/startPageToken?" + within(drive))
                .path("startPageToken")
                .asText();
    }

    private String readChanges(Drive drive, String cursor, FileTree tree) {
        String address = "/changes?" + within(drive)
                + "&includeItemsFromAllDrives=true&pageSize=1000&fields=nextPageToken,newStartPageToken,changes(changeType,fileId,removed,file("
                + FILE + "))&pageToken=";
        String next = "";
        for (Iterator<JsonNode> pages = api.pages(
                                address + BearerApi.encode(cursor), Map.of(), page -> nextPage(address, page))
                        .iterator();
                pages.hasNext(); ) {
            JsonNode page = pages.next();
            for (JsonNode change : api.list(page, "changes")
                    .filter(each -> each.hasNonNull("fileId")
                            && !each.get("fileId").asText().equals(drive.id()))
                    .toList()) {
                entryOf(change.path("file"))
                        .filter(entry -> !change.path("removed").asBoolean())
                        .ifPresentOrElse(
                                entry -> put(drive, entry, tree),
                                () -> tree.remove(change.get("fileId").asText()));
            }
            next = page.path("newStartPageToken").asText();
            run.pause(Duration.ZERO);
        }
        if (next.isEmpty()) {
            throw SyncRun.problem("Its change feed ended without a token to go on from.");
        }
        return next;
    }

    /**
     * A folder that comes from elsewhere brings files that the feed need not name. The tree changes only once all of them are
     * listed, so that a failure repeats the walk.
     */
    private void put(Drive drive, Entry entry, FileTree tree) {
        if (entry.isFolder() && !tree.has(entry.id())) {
            List<Entry> within = walk(drive, entry);
            Set<String> ids = within.stream().map(Entry::id).collect(toSet());
            tree.below(entry.id()).stream().filter(id -> !ids.contains(id)).forEach(tree::remove);
            within.forEach(each -> tree.put(each, true));
        }
        tree.put(entry, true);
    }

    /** All that lies in the folder, at any depth. */
    private List<Entry> walk(Drive drive, Entry folder) {
        List<Entry> children = new ArrayList<>();
        listFiles(
                drive,
                " and '" + folder.id() + "' in parents",
                file -> entryOf(file).ifPresent(children::add));
        List<Entry> all = new ArrayList<>(children);
        children.stream().filter(Entry::isFolder).forEach(each -> all.addAll(walk(drive, each)));
        return all;
    }

    private void listFiles(Drive drive, String condition, Consumer<JsonNode> each) {
        pages(api, filesOf(drive, condition)).forEach(page -> {
            api.list(page, "files").forEach(each);
            if (page.path("incompleteSearch").asBoolean()) {
                throw SyncRun.problem("Google cut the list of its files short.");
            }
            run.pause(Duration.ZERO);
        });
    }

    private static String filesOf(Drive drive, String condition) {
        return "/files?corpora=drive&" + within(drive) + "&includeItemsFromAllDrives=true&pageSize=1000&q="
                + BearerApi.encode("trashed = false" + condition) + "&fields=nextPageToken,incompleteSearch,files("
                + FILE + ")";
    }

    /** Empty for what is in the bin, and for shortcuts, forms and the like, which have no content to read. */
    private static Optional<Entry> entryOf(JsonNode file) {
        String type = file.path("mimeType").asText();
        boolean isFolder = type.equals(GOOGLES + "folder");
        Export export = EXPORTS.getOrDefault(type, new Export("", ""));
        if (!file.hasNonNull("id")
                || file.path("trashed").asBoolean()
                || (type.startsWith(GOOGLES) && !isFolder && export.type().isEmpty())) {
            return Optional.empty();
        }
        String changed = file.path("modifiedTime").asText();
        return Optional.of(new Entry(
                file.get("id").asText(),
                StringUtils.defaultIfEmpty(file.at("/parents/0").asText(), "unknown"),
                file.path("name").asText() + export.extension(),
                isFolder,
                file.path("md5Checksum").asText(changed),
                file.path("webViewLink").asText(),
                export.type().isEmpty() ? file.path("size").asLong() : 0,
                Entry.dayOf(changed),
                export.type(),
                !file.path("hasAugmentedPermissions").asBoolean(true)
                        && !file.path("inheritedPermissionsDisabled").asBoolean()));
    }

    @Override
    public List<Entry> sample(Drive drive) {
        startOf(drive);
        return Stream.concat(
                        Stream.of(Entry.root(drive.id())),
                        api.list(api.get(filesOf(drive, "")), "files").flatMap(file -> entryOf(file).stream()))
                .toList();
    }

    @Override
    public Optional<List<Grant>> readers(Drive drive, Entry entry) {
        try {
            return Optional.of(pages(
                            api,
                            addressOf(entry) + "/permissions?" + ALL_DRIVES
                                    + "&pageSize=100&fields=nextPageToken,permissions(type,emailAddress,domain,allowFileDiscovery,expirationTime,deleted,view)")
                    .flatMap(page -> api.list(page, "permissions"))
                    .flatMap(permission -> grantOf(permission).stream())
                    .toList());
        } catch (BearerApi.Refused refused) {
            if (refused.is(404)) {
                return Optional.empty();
            }
            throw refused;
        }
    }

    /** A permission with a view shows the name alone, and one without discovery needs the link. */
    private static Optional<Grant> grantOf(JsonNode permission) {
        boolean isFound = permission.path("allowFileDiscovery").asBoolean();
        String identity = switch (permission.path("type").asText()) {
            case "user" -> Identities.email(permission.path("emailAddress").asText());
            case "group" -> Identities.group(permission.path("emailAddress").asText());
            case "domain" ->
                isFound ? Identities.domain(permission.path("domain").asText()) : null;
            case "anyone" -> isFound ? Identities.EVERYONE : null;
            default -> null;
        };
        return Optional.ofNullable(identity)
                .filter(any -> !permission.path("deleted").asBoolean() && !permission.hasNonNull("view"))
                .map(to -> new Grant(
                        to,
                        permission.hasNonNull("expirationTime")
                                ? Instant.parse(permission.get("expirationTime").asText())
                                : null));
    }

    @Override
    public Optional<Set<String>> membersOf(String identity) {
        return Identities.nameIn(identity, "group").map(address -> {
            try {
                return pages(directory, "/groups/" + BearerApi.encode(address) + "/members?maxResults=200")
                        .flatMap(page -> page.path("members").valueStream())
                        .filter(member -> !member.path("status").asText().matches("SUSPENDED|ARCHIVED"))
                        .map(member -> switch (member.path("type").asText()) {
                            case "GROUP" ->
                                Identities.group(member.path("email").asText());
                            case "CUSTOMER" -> Identities.STAFF;
                            default -> Identities.email(member.path("email").asText());
                        })
                        .collect(toSet());
            } catch (BearerApi.Refused refused) {
                if (refused.is(401, 403)) {
                    run.remark(
                            "The members of " + address
                                    + " cannot be read, so only people whose tokens name that group count. Give the account the role Groups Reader, and a delegation the scope admin.directory.group.member.readonly.");
                    return Set.of(Identities.claim(address));
                }
                if (refused.is(404)) {
                    return Set.of();
                }
                throw refused;
            }
        });
    }

    /** The API exports at most 10 MB, and the file's own link more. */
    @Override
    public Optional<byte[]> download(Drive drive, Entry file) {
        if (file.export().isEmpty()) {
            return api.download(addressOf(file) + "?alt=media&" + ALL_DRIVES);
        }
        try {
            return api.download(addressOf(file) + "/export?mimeType=" + BearerApi.encode(file.export()));
        } catch (BearerApi.Refused refused) {
            String link = refused.is(403)
                    ? api.get(addressOf(file) + "?fields=exportLinks&" + ALL_DRIVES)
                            .path("exportLinks")
                            .path(file.export())
                            .asText()
                    : "";
            if (link.isEmpty()) {
                throw refused;
            }
            return exports.download(link);
        }
    }

    private static Stream<JsonNode> pages(BearerApi of, String address) {
        return of.pages(address, Map.of(), page -> nextPage(address + "&pageToken=", page));
    }

    private static String nextPage(String start, JsonNode page) {
        return page.hasNonNull("nextPageToken")
                ? start + BearerApi.encode(page.get("nextPageToken").asText())
                : "";
    }

    private static String within(Drive drive) {
        return ALL_DRIVES + "&driveId=" + BearerApi.encode(drive.id());
    }

    private static String addressOf(Entry entry) {
        return "/files/" + BearerApi.encode(entry.id());
    }
}
