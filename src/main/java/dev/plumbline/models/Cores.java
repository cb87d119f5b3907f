package dev.plumbline.models;

/** How many of the scheduler's cores one input may use. */
public enum Cores {
    ONE,
    ALL
}
