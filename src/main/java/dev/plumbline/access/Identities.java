package dev.plumbline.access;

import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.base.Ascii;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The typed names by which a source grants rights, and by which a caller is known, such as "email:ann@example.org". */
public final class Identities {
    /** Any caller. */
    public static final String EVERYONE = "everyone";

    /** A person of the organisation, and no guest. */
    public static final String STAFF = "staff";

    /** The group that makes a key or a channel count as {@link #STAFF}. */
    private static final String STAFF_GROUP = "plumbline.staff";

    private Identities() {}

    /** By Entra ID's object id, or by an id that starts with its source's name. */
    public static String user(String id) {
        return of("user", id);
    }

    public static String email(String address) {
        return of("email", address);
    }

    public static String domain(String name) {
        return of("domain", name);
    }

    /** By an id that is the same everywhere, or by one that starts with its source's name. */
    public static String group(String id) {
        return of("group", id);
    }

    /** A group that a token names. It counts only where a source cannot say who is in that group. */
    public static String claim(String group) {
        return of("claim", group);
    }

    /** The name after the type, if the identity has this type. */
    public static Optional<String> nameIn(String identity, String type) {
        return Optional.of(identity)
                .filter(each -> each.startsWith(type + ":"))
                .map(each -> each.substring(type.length() + 1));
    }

    /** Of a caller whose groups the operator has set. */
    static Set<String> ofGroups(List<String> groups) {
        return groups.stream()
                .map(name -> name.equals(STAFF_GROUP) ? STAFF : group(name))
                .collect(toUnmodifiableSet());
    }

    /** The address must be a verified one. */
    public static Set<String> ofPerson(@Nullable String objectId, @Nullable String address, boolean isStaff) {
        Set<String> all = new HashSet<>();
        if (objectId != null) {
            all.add(user(objectId));
        }
        if (address != null) {
            all.add(email(address));
        }
        if (isStaff) {
            all.add(STAFF);
        }
        if (isStaff && address != null) {
            all.add(domain(address.replaceFirst("(?s).*@", "")));
        }
        return all;
    }

    /** Only ASCII letters are folded, since Unicode's rules make some other letters equal to them. */
    private static String of(String type, String name) {
        return type + ":" + Ascii.toLowerCase(name.strip());
    }
}
