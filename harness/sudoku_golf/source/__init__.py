"""Python source as text: tokens and escapes."""
