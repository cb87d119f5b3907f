package dev.plumbline.eval.fit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Hashes;

/**
 * One labelled row of a data set.
 *
 * @param set the file that it comes from
 * @param family the sets that are left out together: those that ask the same documents
 * @param group rows that share it are never split between fitting and measuring: a pair of twins, or the rows on one document
 */
record Item<T>(String set, String family, String id, String group, boolean isHeldOut, T row) {
    static final int FOLDS = 5;

    /** Half of all ids. Changing this would let a fit see rows that earlier figures were measured on. */
    static boolean isHeldOut(String id) {
        return firstByte(id) % 2 == 0;
    }

    int fold() {
        return firstByte("fold " + group) % FOLDS;
    }

    <U> Item<U> with(U other) {
        return new Item<>(set, family, id, group, isHeldOut, other);
    }

    private static int firstByte(String text) {
        return Integer.parseInt(Hashes.of(text.getBytes(UTF_8)).substring(0, 2), 16);
    }
}
