image: YOUR_IMAGE
# The image that the operator runs: see docs/install.md.
waitImage: YOUR_WAITREQUEST_IMAGE
