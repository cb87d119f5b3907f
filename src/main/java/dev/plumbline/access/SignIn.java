package dev.plumbline.access;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a session keeps of a person.
 *
 * @param refreshToken with which the issuer is asked about them again; null if it gave none
 * @param checkedAt when the issuer last vouched for them
 */
public record SignIn(Person person, @Nullable String refreshToken, Instant checkedAt) {
    /** With no refresh token and no groups there is nothing to ask about, and nothing to lose. */
    public boolean isDue(Duration recheck) {
        return (refreshToken != null || !person.groups().isEmpty())
                && checkedAt.plus(recheck).isBefore(Instant.now());
    }

    @Override
    public String toString() {
        return "SignIn[" + person + "]";
    }
}
