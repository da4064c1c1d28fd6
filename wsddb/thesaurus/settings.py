"""The thesaurus's tuned constants."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # What it learns from
    most_words: int = 20_000
    most_slots: int = 60_000
    most_cells: int = 4_000_000
    most_tokens: int = 12_000_000
    neighbours: int = 8000
    neighbours_kept: int = 150  # for each word

    # EM
    runs: int = 2
    steps: int = 24
    trial_steps: int = 7
    upper_steps: int = 30
    converged: float = 2.5e-3  # change in log-likelihood for each count, in one step
    most_classes: int = 256
    children: int = 4  # classes for each one of the level above
    held_out: float = 0.05
    least_held_out: int = 50
    neighbour_beta: float = 0.85
    neighbour_steps: int = 14

    # Similarity and fit
    dimensions: int = 256
    whitening: float = 0.25
    neighbour_weight: float = 0.5
    softening: float = 4
    # The chance that evidence shares the word's class, its parent or its grandparent.
    kinship: tuple[float, ...] = (0.6, 0.3, 0.1)
    irrelevance: float = 0.1
    observed: float = 0.1  # the weight of a slot's own counts, beside the classes

    # Verbs, adjectives and adverbs
    most_profiles: int = 8000
    profile_size: int = 200
    profile_power: float = 0.5  # of the singular values

    # Trees
    staying: float = 0.05  # rho
    branching: float = 0.4  # s
    sharpness: float = 40
    # For each class; with none, EM ends in one tree that no evidence can change.
    prior_count: float = 1.0

    # Segmentation
    repetition: float = 0.25
    prior_words: float = 45.0
    penalty: float = 2.5
    own_word_rates: float = 0.03
    own_class_rates: float = 0.5
    longest_segment: int = 300  # sentences; the bound makes the time linear


SETTINGS = Settings()
