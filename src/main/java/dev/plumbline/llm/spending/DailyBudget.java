package dev.plumbline.llm.spending;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Problem;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Counts a day's tokens and cost over all instances, and stops the calls at the limit. A day ends at midnight UTC. */
public final class DailyBudget implements MeterBinder {
    /** From this share on, the alert fires and only questions may spend. */
    private static final double NEARLY = 0.8;

    private static final Pattern LIMIT = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) *(tokens)?");

    /** No call may be made until the next day. */
    public static final class Spent extends Problem {
        private static final long serialVersionUID = 1L;

        Spent(String detail) {
            super(Problem.Kind.UNAVAILABLE, detail);
            advising("The budget for today's answers is spent. It is renewed at midnight UTC.");
        }
    }

    private final FailureLog warning = new FailureLog(DailyBudget.class, "The LLM's daily budget is running out");
    private final Map<String, Double> spentHere = new ConcurrentHashMap<>();
    private final @Nullable JdbcClient jdbc;
    private final String setting;
    private final double limit;
    private final boolean isTokens;

    /** With no setting there is no limit. With no database, as in a command, only this process counts. */
    public DailyBudget(@Nullable String setting, @Nullable JdbcClient jdbc) {
        this.setting = requireNonNullElse(setting, "").strip();
        Matcher given = LIMIT.matcher(this.setting);
        if (!this.setting.isEmpty() && !(given.matches() && Double.parseDouble(given.group(1)) > 0)) {
            throw Problem.setup(
                    "plumbline.llm.daily-budget must be an amount in the price table's currency, such as 25 or 7.50, or a number of tokens, such as \"2000000 tokens\".");
        }
        this.jdbc = jdbc;
        this.limit = this.setting.isEmpty() ? 0 : Double.parseDouble(given.group(1));
        this.isTokens = this.setting.endsWith("tokens");
    }

    public boolean needsPrices() {
        return limit > 0 && !isTokens;
    }

    /** Throws if the call may not be made. */
    public void admit(boolean isBackground) {
        double used = used();
        if (used >= NEARLY) {
            warning.report("on " + today() + ", four fifths of it are spent. Observations and scans wait.");
        }
        if (used >= (isBackground ? NEARLY : 1)) {
            throw new Spent("The LLM's budget for today (plumbline.llm.daily-budget, " + setting + ") is "
                            + (used >= 1 ? "spent" : "nearly spent, and kept for questions")
                            + ". It is renewed at midnight UTC.")
                    .retryAfter(
                            Duration.between(Instant.now(), today().plusDays(1).atStartOfDay(ZoneOffset.UTC)))
                    .lasting();
        }
    }

    public void add(long tokens, double cost) {
        if (limit == 0) {
            return;
        }
        if (jdbc == null) {
            spentHere.merge(today().toString(), isTokens ? (double) tokens : cost, Double::sum);
        } else {
            jdbc.sql(
                            "INSERT INTO llm_spending (day, tokens, cost) VALUES (?, ?, ?) ON CONFLICT (day) DO UPDATE SET tokens = llm_spending.tokens + excluded.tokens, cost = llm_spending.cost + excluded.cost")
                    .params(today().toString(), tokens, cost)
                    .update();
        }
    }

    private double used() {
        if (limit == 0) {
            return 0;
        }
        return (jdbc == null
                        ? spentHere.getOrDefault(today().toString(), 0.0)
                        : jdbc.sql("SELECT " + (isTokens ? "tokens" : "cost") + " FROM llm_spending WHERE day = ?")
                                .param(today().toString())
                                .query(Double.class)
                                .optional()
                                .orElse(0.0))
                / limit;
    }

    private static LocalDate today() {
        return LocalDate.now(ZoneOffset.UTC);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge.builder("plumbline.llm.budget.used", this::used)
                .description("The share of today's LLM budget that is spent")
                .register(registry);
    }
}
