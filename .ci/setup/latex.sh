apt_install texlive-latex-base texlive-latex-recommended lmodern poppler-utils
