"""What a Page is published as: a site or a course of them, a SCORM package, or a handout."""
