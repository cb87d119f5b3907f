package dev.plumbline.telemetry;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Transcript;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** A line for each answer, without its text. */
@Component
class AnswerLog {
    private static final Logger LOG = LoggerFactory.getLogger(AnswerLog.class);

    @EventListener
    void recorded(Transcript transcript) {
        Answer.Usage usage = transcript.answer().usage();
        LOG.info(
                "{} in {} ms, with {} rewrites and {} LLM calls",
                transcript.answer().status().label(),
                usage.millis(),
                usage.rewrites(),
                usage.llmCalls());
    }
}
