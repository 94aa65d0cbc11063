image: YOUR_IMAGE
