package dev.plumbline.conversation;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Turn;
import dev.plumbline.index.Retriever;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.index.Vocabulary;
import dev.plumbline.text.Passage;
import dev.plumbline.text.english.Words;
import dev.plumbline.text.english.questions.Plan;
import dev.plumbline.text.english.questions.QuestionCues;
import dev.plumbline.text.english.questions.Questions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Tells a follow-up from a new topic, and gives it its subject back. Where the wording leaves it open, the documents
 * decide: a question follows up if some passage is about both it and the subject.
 */
@Component
class FollowUps {
    private static final int PASSAGES = 5;
    private static final int LONGEST_SUBJECT = 5;
    private static final int SHORT = 3;

    private final Retriever retriever;
    private final Vocabularies vocabularies;

    FollowUps(Retriever retriever, Vocabularies vocabularies) {
        this.retriever = retriever;
        this.vocabularies = vocabularies;
    }

    /**
     * @param question with the conversation's subject put in; null when it starts a new topic
     * @param subject what the conversation is about from this question on
     */
    record Resolution(@Nullable String question, String subject) {}

    /** A turn is resolved first if it has no subject on record, or one with a word that is no longer within the scope. */
    Resolution resolve(List<Turn> turns, String question, Scope scope) {
        String subject = "";
        for (Turn turn : turns) {
            subject = turn.subject() != null && !vocabularies.of(scope).lacksAWordOf(turn.subject())
                    ? turn.subject()
                    : resolve(subject, turn.question(), scope).subject();
        }
        return resolve(subject, question, scope);
    }

    private Resolution resolve(String subject, String question, Scope scope) {
        if (Plan.isSmallTalk(question)) {
            return new Resolution(null, subject);
        }
        if (followsUp(question, subject, scope)) {
            return new Resolution(Questions.about(question, subject), subject);
        }
        String own = subjectOf(question, vocabularies.of(scope));
        return new Resolution(null, own.isEmpty() ? subject : own);
    }

    private static String subjectOf(String question, Vocabulary vocabulary) {
        List<String> words = Questions.keyWords(vocabulary.correct(question)).stream()
                .filter(word -> !vocabulary.lacksAWordOf(word))
                .distinct()
                .toList();
        return String.join(" ", words.subList(Math.max(0, words.size() - LONGEST_SUBJECT), words.size()));
    }

    private boolean followsUp(String question, String subject, Scope scope) {
        List<String> theirs = Words.terms(subject);
        List<String> own = Questions.keyWords(question).stream()
                .map(Words::stem)
                .distinct()
                .toList();
        if (theirs.isEmpty() || own.containsAll(theirs)) {
            return false;
        }
        if (own.isEmpty() || Questions.pronoun(question).isPresent()) {
            return true;
        }
        boolean cued = QuestionCues.FOLLOW_UP.matcher(question).lookingAt();
        if (!cued && own.size() > SHORT) {
            return false;
        }
        List<String> others =
                theirs.stream().filter(term -> !own.contains(term)).toList();
        List<Passage> near = retriever.glance(Questions.about(question, subject), scope, PASSAGES);
        List<Passage> alone = retriever.glance(question, scope, PASSAGES);
        boolean namesASection = Stream.concat(near.stream(), alone.stream())
                .anyMatch(passage -> share(own, passage.title()) == 1 && share(others, passage.titled()) < 1);
        // "And how much notice?" goes on from the last turn, unless only a passage on another subject has its words.
        boolean continues = QuestionCues.CONTINUES.matcher(question).lookingAt()
                && (alone.stream().noneMatch(passage -> share(own, passage.titled()) > 0.5)
                        || near.stream()
                                .anyMatch(passage ->
                                        share(own, passage.titled()) > 0 && share(others, passage.titled()) >= 0.5));
        return continues
                || (!namesASection
                        && near.stream()
                                .anyMatch(passage -> share(own, passage.titled()) > 0.5
                                        && share(others, passage.titled()) >= (cued ? 0.5 : 0.6)));
    }

    private static double share(List<String> terms, String text) {
        return (double) terms.stream()
                        .filter(Set.copyOf(Words.terms(text))::contains)
                        .count()
                / terms.size();
    }
}
