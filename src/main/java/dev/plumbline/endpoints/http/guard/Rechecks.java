package dev.plumbline.endpoints.http.guard;

import com.google.common.util.concurrent.Striped;
import dev.plumbline.access.Issuer;
import dev.plumbline.access.OidcSettings;
import dev.plumbline.access.Person;
import dev.plumbline.access.SignIn;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import java.util.concurrent.locks.Lock;
import org.springframework.session.Session;
import org.springframework.session.SessionRepository;
import org.springframework.stereotype.Component;

/** Asks the issuer about a signed-in person every few minutes, so that a group which is taken away there is lost here too. */
@Component
class Rechecks {
    /** The session's attribute. It is JSON, so that it opens in any release. */
    static final String SIGN_IN = "signIn";

    private final Striped<Lock> locks = Striped.lock(64);
    private final FailureLog noRefreshToken =
            new FailureLog(Rechecks.class, "People must sign in again every few minutes");
    private final SessionRepository<? extends Session> sessions;
    private final Issuer issuer;
    private final OidcSettings oidc;

    Rechecks(SessionRepository<? extends Session> sessions, Issuer issuer, OidcSettings oidc) {
        this.sessions = sessions;
        this.issuer = issuer;
        this.oidc = oidc;
    }

    /** The session's person as the issuer last described them. Throws if that is too long ago, and the issuer does not renew it. */
    Person current(String sessionId, String stored) {
        SignIn signIn = Json.read(stored, SignIn.class);
        if (!signIn.isDue(oidc.recheck())) {
            return signIn.person();
        }
        // A page sends several requests at once, and an issuer may take each refresh token only once.
        Lock lock = locks.get(sessionId);
        lock.lock();
        try {
            return renew(sessions, sessionId).person();
        } finally {
            lock.unlock();
        }
    }

    private <S extends Session> SignIn renew(SessionRepository<S> store, String sessionId) {
        S session = store.findById(sessionId);
        if (session == null) {
            throw ended();
        }
        SignIn latest = Json.read(session.<String>getRequiredAttribute(SIGN_IN), SignIn.class);
        if (!latest.isDue(oidc.recheck())) {
            return latest;
        }
        if (latest.refreshToken() == null) {
            noRefreshToken.report(
                    "the issuer gives no refresh token. Allow Plumbline's client that grant, and the scope offline_access.");
        }
        SignIn renewed = issuer.renew(latest).orElseThrow(Rechecks::ended);
        session.setAttribute(SIGN_IN, Json.write(renewed));
        store.save(session);
        return renewed;
    }

    private static Problem ended() {
        return new Problem(Problem.Kind.UNAUTHORIZED, "Your sign-in has ended. Sign in again.");
    }
}
