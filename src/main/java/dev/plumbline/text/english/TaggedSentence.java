package dev.plumbline.text.english;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import opennlp.tools.postag.POSModel;
import opennlp.tools.postag.POSTaggerME;
import org.springframework.util.function.SingletonSupplier;

/** A sentence's words with their parts of speech (Universal Dependencies tags), and the little grammar built on them. */
public final class TaggedSentence {
    private static final Supplier<POSModel> MODEL = SingletonSupplier.of(TaggedSentence::load);
    private static final ThreadLocal<POSTaggerME> TAGGER =
            ThreadLocal.withInitial(() -> new POSTaggerME(MODEL.get())); // slow to make

    /** The writer, the checker and the judge each parse the same sentences. */
    private static final Cache<List<String>, List<String>> TAGS = Caffeine.newBuilder()
            .maximumWeight(100_000)
            .<List<String>, List<String>>weigher((words, tags) -> words.size())
            .executor(Runnable::run)
            .build();

    private static final Pattern TOKEN = Pattern.compile(
            "(" + Markup.CITATION
                    + "|[*_`]+)|n['’]t|\\p{L}+(?=n['’]t)|[\\p{L}\\p{N}]++(?:[-/][\\p{L}\\p{N}]++|[.,:]\\d++){0,8}|['’](?:s|re|ll|ve)\\b|\\S");
    private static final Set<String> SUBORDINATORS = Words.setOf(
            "that which who whom whose where when whenever while if unless because although though whether what how why until once");
    private static final Set<String> AUXILIARIES = Words.setOf(
            "is are was were has have had do does did can cannot could may might must shall should will would");

    /** {@code depth} is above 0 inside brackets and quotation marks. */
    record Token(String word, String tag, Span span, int depth) {}

    private final String text;
    private final List<Token> tokens = new ArrayList<>();

    public TaggedSentence(String text, Span sentence) {
        this.text = text;
        List<MatchResult> found = TOKEN.matcher(text)
                .region(sentence.start(), sentence.end())
                .results()
                .filter(token -> token.group(1) == null)
                .toList();
        String[] words =
                found.stream().map(token -> token.group().replace('’', '\'')).toArray(String[]::new);
        String[] tags = words.length == 0
                ? words
                : TAGS.get(List.of(words), key -> List.of(TAGGER.get().tag(words)))
                        .toArray(String[]::new);
        int brackets = 0;
        boolean quoted = false;
        for (int i = 0; i < words.length; i++) {
            brackets = Math.max(0, brackets + (words[i].equals("(") ? 1 : words[i].equals(")") ? -1 : 0));
            quoted ^= words[i].matches("[\"“”]");
            String word = words[i].toLowerCase(Locale.ROOT);
            // The tagger takes some names for verbs ("Will Smith"), and misses some auxiliaries.
            boolean name = i > 0
                    && words[i].matches("\\p{Lu}.*")
                    && !words[i - 1].matches("[:.)\"“]")
                    && tags[i].matches("VERB|AUX");
            tokens.add(new Token(
                    word,
                    AUXILIARIES.contains(words[i]) ? "AUX" : name ? "PROPN" : tags[i],
                    new Span(found.get(i).start(), found.get(i).end()),
                    brackets + (quoted ? 1 : 0)));
        }
    }

    static TaggedSentence of(String sentence) {
        return new TaggedSentence(sentence, new Span(0, sentence.length()));
    }

    private static POSModel load() {
        try (InputStream in =
                requireNonNull(TaggedSentence.class.getResourceAsStream("/opennlp-en-ud-ewt-pos-1.3-2.5.4.bin"))) {
            return new POSModel(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int size() {
        return tokens.size();
    }

    /** The token in lower case; empty out of bounds. */
    String word(int at) {
        return at >= 0 && at < size() ? tokens.get(at).word() : "";
    }

    boolean is(int at, String... tags) {
        return at >= 0 && at < size() && List.of(tags).contains(tokens.get(at).tag());
    }

    /** True for one of the words, outside brackets and quotation marks. */
    boolean says(int at, String... words) {
        return List.of(words).contains(word(at)) && tokens.get(at).depth() == 0;
    }

    /** The first place in the range that passes the test, or -1. */
    public int find(int from, int to, IntPredicate test) {
        return IntStream.range(from, to).filter(test).findFirst().orElse(-1);
    }

    boolean any(int from, int to, IntPredicate test) {
        return find(from, to, test) >= 0;
    }

    public Span span(int from, int to) {
        return new Span(
                tokens.get(from).span().start(), tokens.get(to - 1).span().end());
    }

    /** The range's words without markup. */
    public String plain(int from, int to) {
        return from >= to ? "" : Markup.plain(span(from, to).in(text));
    }

    boolean isNoun(int at) {
        return is(at, "NOUN", "PROPN", "PRON", "NUM");
    }

    /** A verb that could head a clause: not an infinitive, an -ing form, or a participle before its noun. */
    boolean isFinite(int at) {
        return is(at, "AUX", "VERB")
                && tokens.get(at).depth() == 0
                && !word(at).matches(".{2,}ing|be|been")
                && !says(at - 1, "to")
                && !(is(at, "VERB") && (is(at - 1, "ADP", "ADJ") || says(at - 1, "a", "an", "the", "no", "of")));
    }

    boolean isSubordinator(int at) {
        return SUBORDINATORS.contains(word(at)) && tokens.get(at).depth() == 0 && !is(at, "DET");
    }

    boolean isParticiple(int at) {
        return word(at).matches(".{3,}ed|built|made|born|known|written|held|paid|sold|given|set")
                && (is(at + 1, "ADP", "ADV", "SCONJ") || says(at + 1, "by", "to"));
    }

    /** Where the subject starts: after any opening phrase or condition that ends in a comma. */
    int subjectStart(int from, int to) {
        int comma = find(from, to, at -> says(at, ","));
        boolean opens = is(from, "SCONJ", "ADP", "ADV", "PART", "INTJ")
                || isSubordinator(from)
                || isParticiple(from)
                || word(from).endsWith("ing");
        boolean holdsMainVerb =
                !isSubordinator(from) && !is(from, "SCONJ") && any(from + 1, Math.max(comma, 0), at -> is(at, "AUX"));
        return opens && comma > 0 && !holdsMainVerb ? comma + 1 : from;
    }

    /** The verb that follows a plain subject, or -1: for a command, a fragment, or a subject with a clause of its own. */
    int mainVerb(int from, int to) {
        int subject = subjectStart(from, to);
        int verb = find(subject, to, this::isFinite);
        if (verb > subject
                && isParticiple(verb)
                && any(
                        verb + 1,
                        to,
                        at -> is(at, "AUX")
                                && isFinite(at)
                                && !says(at - 1, "and", "but", ",")
                                && !any(verb, at, i -> says(i, "and", "but") || isSubordinator(i)))) {
            return find(verb + 1, to, at -> is(at, "AUX")); // "Codes sent by text are ..."
        }
        return verb > subject
                        && any(subject, verb, this::isNoun)
                        && !any(subject, verb, at -> isSubordinator(at) || says(at, ":"))
                ? verb
                : -1;
    }

    /** True when the whole is a sentence or a command, not a mere phrase. */
    boolean isClause() {
        return any(0, size(), at -> isFinite(at) && !isParticiple(at));
    }
}
