"""Times ferroclass side by side with its peers. See README.md."""
