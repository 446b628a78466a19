/** The release number. A test keeps it equal to the newest heading in CHANGELOG.md. */
export const VERSION = "0.1.0";
