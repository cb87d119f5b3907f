package dev.plumbline.endpoints.slack;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.slack.api.methods.response.conversations.ConversationsMembersResponse;
import com.slack.api.methods.response.users.UsersListResponse;
import com.slack.api.model.ResponseMetadata;
import com.slack.api.model.User;
import dev.plumbline.access.Access;
import dev.plumbline.access.Caller;
import dev.plumbline.access.Identities;
import dev.plumbline.access.Principal;
import dev.plumbline.access.Scope;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.rights.Rights;
import dev.plumbline.privacy.AccessLog;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides whose rights an answer gets: in a direct message the asker's, and in a channel those that all its readers have. */
@Component
class Audience {
    private static final String VIA = "slack";

    private final Supplier<Set<String>> insiders =
            Suppliers.memoizeWithExpiration(this::listInsiders, Duration.ofMinutes(5));
    private final SlackApi slack;
    private final SlackSettings settings;
    private final Rights rights;
    private final AccessLog log;

    Audience(SlackApi slack, SlackSettings settings, Rights rights, AccessLog log) {
        this.slack = slack;
        this.settings = settings;
        this.rights = rights;
        this.log = log;
    }

    static String ownerOf(String user) {
        return VIA + ":" + user;
    }

    /** Throws why the message gets no answer. */
    Principal of(Message message) {
        User user = slack.call(client -> client.usersInfo(request -> request.user(message.user())))
                .getUser();
        String email = user.getProfile() == null
                ? null
                : StringUtils.stripToNull(user.getProfile().getEmail());
        Caller caller = new Caller(requireNonNullElse(email, message.user()), VIA);
        Optional<List<String>> named = settings.groupsOf(message.channel());
        if (!isInsider(user) || user.isBot()) {
            throw refusal(caller, message, "Only members of this workspace can ask me, and no guests.");
        }
        if (!message.isDirect() && (message.isShared() || (named.isEmpty() && !hasOnlyInsiders(message.channel())))) {
            throw refusal(
                    caller,
                    message,
                    "People from outside the workspace may read this channel, so I do not answer here. Ask me in a direct message.");
        }
        Scope scope = Scope.ofGroups(Stream.concat(settings.groups().stream(), named.orElse(List.of()).stream())
                .toList());
        return rights.resolve(new Principal(
                ownerOf(message.user()),
                caller,
                Set.of(Access.ASK),
                message.isDirect() ? scope.knownAs(Identities.ofPerson(null, email, true)) : scope));
    }

    private Problem refusal(Caller caller, Message message, String why) {
        log.add(AccessLog.Kind.REFUSAL, caller, "", message.channel(), why);
        return new Problem(Problem.Kind.FORBIDDEN, why);
    }

    private boolean isInsider(User user) {
        return !user.isDeleted()
                && !user.isRestricted()
                && !user.isUltraRestricted()
                && !user.isStranger()
                && slack.self().getTeamId().equals(user.getTeamId());
    }

    /** Someone who has joined since the list was made is asked about. */
    private boolean hasOnlyInsiders(String channel) {
        return pages(
                        cursor -> slack.call(client -> client.conversationsMembers(
                                request -> request.channel(channel).limit(1000).cursor(cursor))),
                        ConversationsMembersResponse::getResponseMetadata)
                .flatMap(page -> page.getMembers().stream())
                .allMatch(id -> insiders.get().contains(id)
                        || isInsider(slack.call(client -> client.usersInfo(request -> request.user(id)))
                                .getUser()));
    }

    /** A deactivated account reads nothing, so it may be in a channel. */
    private Set<String> listInsiders() {
        return pages(
                        cursor -> slack.call(client ->
                                client.usersList(request -> request.limit(1000).cursor(cursor))),
                        UsersListResponse::getResponseMetadata)
                .flatMap(page -> page.getMembers().stream())
                .filter(user -> user.isDeleted() || isInsider(user))
                .map(User::getId)
                .collect(toSet());
    }

    private static <T> Stream<T> pages(Function<String, T> page, Function<T, @Nullable ResponseMetadata> metadata) {
        return Stream.iterate(
                        Optional.of(page.apply("")),
                        Optional::isPresent,
                        last -> last.map(metadata)
                                .map(ResponseMetadata::getNextCursor)
                                .filter(cursor -> !cursor.isEmpty())
                                .map(page))
                .map(Optional::orElseThrow);
    }
}
