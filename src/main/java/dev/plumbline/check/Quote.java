package dev.plumbline.check;

/** An exact quote from the passage numbered {@code n}, counting from 1. */
public record Quote(int n, String quote) {}
