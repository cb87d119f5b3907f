package dev.plumbline.models;

/** A model on the hub, fixed to one revision and to the checksums of its two files. */
record PinnedModel(String role, String repository, String revision, Asset weights, Asset tokenizer) {

    record Asset(String name, long size, String sha256) {}

    static final PinnedModel RERANKER = new PinnedModel(
            "reranker",
            "cross-encoder/ms-marco-MiniLM-L6-v2",
            "233902d25c440f23af6f7d6e94d2946bac0bee0a",
            new Asset(
                    "model.safetensors",
                    90_870_598,
                    "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"),
            new Asset("tokenizer.json", 711_396, "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66"));

    static final PinnedModel READER = new PinnedModel(
            "reader",
            "google/flan-t5-base",
            "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
            new Asset(
                    "model.safetensors",
                    990_345_061,
                    "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8"),
            new Asset("tokenizer.json", 2_424_064, "fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a"));

    static final PinnedModel ENTAILMENT = new PinnedModel(
            "entailment",
            "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
            "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
            new Asset(
                    "model.safetensors",
                    368_877_646,
                    "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"),
            new Asset("tokenizer.json", 8_656_646, "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202"));
}
