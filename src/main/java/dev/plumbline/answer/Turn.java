package dev.plumbline.answer;

/** An earlier question of a conversation, and the reply to it. */
public record Turn(String question, String answer) {}
