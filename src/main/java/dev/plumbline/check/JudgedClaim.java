package dev.plumbline.check;

/**
 * A claim with its verdict. Callers see it as a {@link CheckedClaim}.
 *
 * @param isUnsettled true when the verdict is close enough to be worth a second opinion
 */
public record JudgedClaim(Claim claim, ClaimVerdict verdict, boolean isUnsettled) {

    public JudgedClaim(Claim claim, ClaimVerdict verdict) {
        this(claim, verdict, false);
    }
}
