"""Pure questions about a view. The rules, the screen and the computer players all ask these."""
