package dev.plumbline.check;

/** A claim with its verdict. Callers see it as a {@link CheckedClaim}. */
public record JudgedClaim(Claim claim, ClaimVerdict verdict) {}
