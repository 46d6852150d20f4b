"""What every component is built from: races as arrays, Gaussian posteriors and the conditional logit."""
