package dev.plumbline.llm;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.exception.ContentFilteredException;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Retries;
import dev.plumbline.text.Markup;
import java.io.IOException;
import java.net.ConnectException;
import java.sql.SQLException;
import java.util.concurrent.TimeoutException;

/**
 * Why a call failed, in words for the operator.
 *
 * @param passing true when waiting may help
 * @param complaint the body of a reply that found fault with the request itself
 */
record Fault(Problem problem, boolean passing, String complaint) {

    static Fault of(Throwable failure, Endpoint endpoint, Role role) {
        String who = "The " + role.label() + "'s LLM (" + endpoint + ") ";

        for (Throwable cause : Problem.causes(failure)) {
            if (cause instanceof Problem problem) {
                return new Fault(problem, false, "");
            } else if (cause instanceof SQLException) { // the daily budget is counted in the database
                return new Fault(Problem.of(cause), false, "");
            } else if (cause instanceof LlmHttpClient.Rejection rejection) {
                return rejected(rejection, endpoint, role, who);
            } else if (cause instanceof ReplyStream.BrokenOff broken) {
                String said = message(broken.event, endpoint.apiKey());
                return passing(
                        Problem.Kind.LLM_FAILED,
                        who + "broke off its reply. Try again." + (said.isEmpty() ? "" : " It said: " + said),
                        "");
            } else if (cause instanceof ContentFilteredException) {
                return lasting(Problem.Kind.LLM_REFUSED, who + "declined the text under its content policy.");
            } else if (cause instanceof OutsideHttp.TooLong) {
                return lasting(
                        Problem.Kind.LLM_FAILED,
                        who + "went on far beyond its token cap (plumbline.llm.max-tokens), so " + cause.getMessage()
                                + ". Check the server, or choose another model.");
            } else if (cause instanceof TimeoutException) {
                return passing(
                        Problem.Kind.TIMEOUT,
                        who
                                + "did not reply in time. Check it, or raise plumbline.llm.timeout and plumbline.answer.deadline.",
                        "");
            } else if (cause instanceof IOException && !(cause instanceof JacksonException)) {
                String why = cause instanceof ConnectException ? "no connection" : Problem.rootMessage(cause);
                return passing(
                        Problem.Kind.LLM_FAILED,
                        who + "cannot be reached (" + why + "). Start it, or correct plumbline.llm.base-url.",
                        "");
            }
        }
        return passing(
                Problem.Kind.LLM_FAILED,
                who
                        + "sent something that is not a chat reply. Check plumbline.llm.base-url; for OpenAI-compatible servers it ends in /v1.",
                "");
    }

    private static Fault rejected(LlmHttpClient.Rejection reply, Endpoint endpoint, Role role, String who) {
        String said = " It said: HTTP " + reply.status + " " + message(reply.body, endpoint.apiKey());
        if (reply.status == 407) {
            return lasting(
                    Problem.Kind.LLM_FAILED,
                    who + "is behind a proxy that refused the user and password in HTTPS_PROXY or HTTP_PROXY.");
        }
        boolean unknownModel = reply.body.matches("(?s).*model_(not_found|decommissioned).*");
        if (reply.status == 403 && unknownModel) {
            return lasting(
                    Problem.Kind.LLM_FAILED,
                    who + "is not open to this key's project. Allow the model there, or set " + modelSetting(role)
                            + " to another." + said);
        }
        if (reply.status == 401 || reply.status == 403 || reply.body.contains("API_KEY_INVALID")) {
            // Not quoted: a server that rejects a key may echo part of it.
            String variable = endpoint.provider().keyVariable.isEmpty() ? "" : endpoint.provider().keyVariable + " or ";
            return lasting(
                    Problem.Kind.LLM_FAILED,
                    who + "rejected the API key (HTTP " + reply.status + "). Set a valid one in " + variable
                            + "plumbline.llm.api-key.");
        }
        if (reply.status == 404 || unknownModel) {

            String fix = endpoint.provider() == Provider.OLLAMA
                    ? "Run \"ollama pull " + endpoint.model() + "\", or set "
                    : "It may have been retired. Check the base URL, and set ";
            return lasting(
                    Problem.Kind.LLM_FAILED,
                    who + "was not found. " + fix + modelSetting(role) + " to a model that the server has." + said);
        }
        if (reply.status == 402 || reply.body.matches("(?s).*(insufficient_quota|credit balance).*")) {
            return lasting(Problem.Kind.LLM_FAILED, who + "has no quota left. Add credit, or use another key." + said);
        }
        if (reply.status == 429) {
            return passing(
                    Problem.Kind.UNAVAILABLE, who + "is rate-limited. Try again later." + said, reply.retryAfter);
        }
        if (reply.status >= 500 || reply.status == 498 || reply.status == 408) {
            return passing(Problem.Kind.LLM_FAILED, who + "is failing. Try again later." + said, reply.retryAfter);
        }
        if (reply.status == 413
                || reply.body.matches("(?is).*(context.(length|size|window)|prompt is too long|input token count).*")) {
            return lasting(
                    Problem.Kind.LLM_REFUSED,
                    who + "found the request too large. Lower plumbline.answer.passages or plumbline.llm.max-tokens."
                            + said);
        }
        // Any other refusal is taken for the server's or the operator's fault, so that no question is given up for it.
        Problem.Kind kind = reply.body.matches("(?is).*(content.(filter|policy)|invalid_prompt).*")
                ? Problem.Kind.LLM_REFUSED
                : Problem.Kind.LLM_FAILED;
        return new Fault(new Problem(kind, who + "rejected the request." + said).lasting(), false, reply.body);
    }

    private static String modelSetting(Role role) {
        return role == Role.JUDGE ? "plumbline.llm.roles.judge.model" : "plumbline.llm.model";
    }

    boolean isRateLimit() {
        return passing && problem.kind() == Problem.Kind.UNAVAILABLE;
    }

    /** True when Groq rejected a reply because the cap was reached before any JSON came. */
    boolean isOutOfTokens() {
        return complaint.matches("(?s).*(max completion tokens|\"failed_generation\"\\s*:\\s*\"\").*");
    }

    private static Fault lasting(Problem.Kind kind, String detail) {
        return new Fault(new Problem(kind, detail).lasting(), false, "");
    }

    private static Fault passing(Problem.Kind kind, String detail, String retryAfter) {
        Problem problem = new Problem(kind, detail);
        Retries.retryAfter(retryAfter).ifPresent(problem::retryAfter);
        return new Fault(problem, true, "");
    }

    private static String message(String body, String key) {
        JsonNode error = Reply.jsonIn(body).path("error");
        String text = Markup.oneLine(
                error.isTextual() ? error.asText() : error.path("message").asText(""));
        text = key.isEmpty() ? text : text.replace(key, "***");
        return text.substring(0, Math.min(text.length(), 300));
    }
}
